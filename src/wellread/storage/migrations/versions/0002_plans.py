"""Plans that wait for a review, and the depth of a note."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("turns", sa.Column("starts", sa.DateTime(), nullable=True))
    op.create_table(
        "reviews",
        sa.Column("turn_id", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("waited", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["turn_id"], ["turns.id"], name=op.f("fk_reviews_turn_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("turn_id", "version", name=op.f("pk_reviews")),
    )
    op.add_column("notes", sa.Column("depth", sa.Text(), nullable=True))
    # Deep reports of the first format are about as long as a brief one.
    op.execute("UPDATE notes SET depth = 'brief' WHERE intent = 'deep_research'")
