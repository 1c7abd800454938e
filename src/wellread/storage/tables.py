"""The record's tables. A change here needs a migration, and a new HEAD in schema.py."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
)


class Moment(TypeDecorator[datetime]):
    """An aware time. It is stored as UTC without a zone, since SQLite has none."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def _belongs_to(table: str, *, key: bool = False) -> Column[str]:
    parent = ForeignKey(f"{table}s.id", ondelete="CASCADE")
    return Column(f"{table}_id", Text, parent, nullable=False, primary_key=key)


# Named constraints can be altered by a later migration, on SQLite too.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("password_hash", Text),
    Column("admin", Boolean, nullable=False),
    Column("created", Moment, nullable=False),
    # Rises with each change to the user's notes, so that an index knows when to catch up.
    Column("memory_revision", Integer, nullable=False, default=0),
)

logins = Table(
    "logins",
    metadata,
    Column("token_hash", Text, primary_key=True),
    _belongs_to("user"),
    Column("expires", Moment, nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    _belongs_to("user"),
    Column("title", Text, nullable=False),
    Column("updated", Moment, nullable=False),
    Column("last_position", Integer, nullable=False, default=0),
    Index("ix_conversations_recent", "user_id", "updated"),
)

turns = Table(
    "turns",
    metadata,
    Column("id", Text, primary_key=True),
    _belongs_to("user"),
    _belongs_to("conversation"),
    Column("position", Integer, nullable=False),
    Column("request", JSON, nullable=False),
    Column("asked", Moment, nullable=False),
    Column("answered", Moment),
    Column("error", Text),
    Column("status", Text, nullable=False),
    Column("owner", Text),
    Column("heartbeat", Moment, nullable=False),
    Column("resumes_left", Integer, nullable=False),
    Column("last_event", Integer, nullable=False, default=0),
    Column("model_calls", Integer, nullable=False, default=0),
    Column("tokens_in", Integer, nullable=False, default=0),
    Column("tokens_out", Integer, nullable=False, default=0),
    Column("searches", Integer, nullable=False, default=0),
    # A call of unknown price adds NULL, which leaves the sum unknown.
    Column("dollars", Double, default=0),
    Column("research", JSON),  # how the offered passages were come by
    Column("helpful", Boolean),
    Column("comment", Text),
    Column("starts", Moment),  # when its plan starts by itself
    Column("curation", JSON(none_as_null=True)),  # what the user has done on its card so far
    Index("ix_turns_order", "conversation_id", "position", unique=True),
    Index("ix_turns_status", "status"),
)

events = Table(
    "events",
    metadata,
    _belongs_to("turn", key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("section", Integer),  # of a draft
    Column("body", Text, nullable=False),
)

# What was said to each version of a plan.
reviews = Table(
    "reviews",
    metadata,
    _belongs_to("turn", key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    Column("waited", Double, nullable=False),  # seconds, which are not the run's
)

# The results of paid calls, kept while the run may still be resumed.
calls = Table(
    "calls",
    metadata,
    _belongs_to("turn", key=True),
    Column("key", Text, primary_key=True),
    Column("result", Text, nullable=False),
)

# Every passage that was offered to the writer, cited or not, best first.
passages = Table(
    "passages",
    metadata,
    _belongs_to("turn", key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

reports = Table(
    "reports",
    metadata,
    _belongs_to("turn", key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    Column("offered", Text),  # its question, if it can be remembered
)

decisions = Table(
    "decisions",
    metadata,
    _belongs_to("turn", key=True),
    Column("version", Integer, nullable=False),
    Column("remember", Boolean, nullable=False),
    Column("decided", Moment, nullable=False),
    # Set with the note's creation, so that a replay cannot bring back a forgotten note.
    Column("applied", Boolean, nullable=False, default=False),
)

# A note has its turn's id and its own copy of the report, so it outlives the conversation.
# Its earlier versions are rows too, each `replaced_by` the present one.
notes = Table(
    "notes",
    metadata,
    Column("id", Text, primary_key=True),
    _belongs_to("user"),
    Column("question", Text, nullable=False),
    Column("question_key", Text, nullable=False),
    Column("intent", Text, nullable=False),
    Column("depth", Text),
    Column("language", Text),
    Column("by_model", Boolean, nullable=False),
    Column("standalone", Boolean, nullable=False),
    Column("shelf_life", Text, nullable=False),
    Column("retrieved", Moment, nullable=False),
    Column("approved", Moment, nullable=False),
    Column("replaced_by", Text),
    Column("report", Text, nullable=False),
    Column("stamp", Text, nullable=False, server_default="0"),  # another with each change
    Column("researched", Moment),  # NULL if it is `retrieved`
    Column("ages", JSON),  # NULL if all its findings have `retrieved` and `shelf_life`
    Column("tags", Text),  # parted by spaces
    Column("own", Boolean, nullable=False, server_default=false()),
    Column("read", LargeBinary),  # checksums of the sentences that its writer was offered
    Column("ended", Moment),
    Column("why_ended", Text),
    Index("ix_notes_question", "user_id", "question_key"),
    # It has all that a list or an index needs, so that neither reads past each note's report.
    Index("ix_notes_current", "user_id", "replaced_by", "retrieved", "id", "stamp", "tags"),
)

# A finding that the user has unticked, with the sentences that it rested on.
rejections = Table(
    "rejections",
    metadata,
    _belongs_to("note", key=True),
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

# A question that the user has said a note does not answer, though it seemed the same.
corrections = Table(
    "corrections",
    metadata,
    _belongs_to("note", key=True),
    Column("question_key", Text, primary_key=True),
)

# For each model, the vectors of a note's question, claims and passages. Its words are here too.
vectors = Table(
    "vectors",
    metadata,
    _belongs_to("note", key=True),
    Column("model", Text, primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)
