"""Notes that are curated, tagged and indexed finding by finding, and past reports by question."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("turns", sa.Column("curation", sa.JSON()))
    op.add_column("reports", sa.Column("offered", sa.Text()))
    for column in (
        sa.Column("stamp", sa.Text(), nullable=False, server_default="0"),
        sa.Column("researched", sa.DateTime()),
        sa.Column("ages", sa.JSON()),
        sa.Column("tags", sa.Text()),
        sa.Column("own", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("read", sa.LargeBinary()),
        sa.Column("ended", sa.DateTime()),
        sa.Column("why_ended", sa.Text()),
    ):
        op.add_column("notes", column)
    listed = ["user_id", "replaced_by", "retrieved", "id", "stamp", "tags"]
    op.create_index("ix_notes_current", "notes", listed)
    op.create_table(
        "rejections",
        sa.Column("note_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["note_id"], ["notes.id"], name=op.f("fk_rejections_note_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("note_id", "digest", name=op.f("pk_rejections")),
    )
    op.execute("DELETE FROM vectors")  # they are of questions alone, and are made again
    _name_offered_reports()


def _name_offered_reports() -> None:
    sql = op.get_bind()
    which = "WHERE turn_id = :turn_id AND version = :version"
    for key in sql.execute(sa.text("SELECT turn_id, version FROM reports")).mappings().all():
        report = json.loads(sql.scalar(sa.text(f"SELECT body FROM reports {which}"), dict(key)))
        if report["complete"] and report["citations"]["sources"] and not report["remembered"]:
            values = {**key, "question": report["question"]}
            sql.execute(sa.text(f"UPDATE reports SET offered = :question {which}"), values)
