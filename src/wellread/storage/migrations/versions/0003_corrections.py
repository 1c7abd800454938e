"""Questions that a user has said are not the same."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "corrections",
        sa.Column("note_id", sa.Text(), nullable=False),
        sa.Column("question_key", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["note_id"], ["notes.id"], name=op.f("fk_corrections_note_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("note_id", "question_key", name=op.f("pk_corrections")),
    )
