"""Users, their passwords and their logins."""

import asyncio
from datetime import timedelta
from hashlib import sha256
from secrets import token_urlsafe
from uuid import uuid4

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import ColumnElement, Connection, delete, select, update

from wellread.errors import UsageError
from wellread.report.model import Value
from wellread.settings import Settings
from wellread.storage.database import Database, Store, insert_new, reads, writes
from wellread.storage.tables import logins, now, secrets, users
from wellread.text import clean

LOGIN_LASTS = timedelta(days=7)
HASHES_AT_ONCE = 2  # each takes 64 MB

_hasher = PasswordHasher()


class User(Value):
    id: str
    name: str


class Accounts(Store):
    def __init__(self, database: Database, settings: Settings) -> None:
        super().__init__(database)
        self._settings = settings
        self._hashing = asyncio.Semaphore(HASHES_AT_ONCE)

    @writes
    def admin(self, sql: Connection) -> User:
        """The first administrator. They are known by id, so a new ADMIN_USER only renames them."""
        id_, name = _secret(sql, "first_admin", uuid4().hex), self._settings.admin_user
        insert_new(sql, users, id=id_, name=name or "admin", admin=True, created=now())
        if name:
            if _user(sql, users.c.name == name, users.c.id != id_):
                raise UsageError(f"ADMIN_USER cannot be {name!r}, which is another user's name.")
            sql.execute(update(users).filter_by(id=id_).values(name=name))
        return User.model_validate(sql.execute(select(users).filter_by(id=id_)).mappings().one())

    async def acting_as(self, name: str | None) -> User:
        """The named user, or else the first administrator."""
        admin = await self.admin()
        if name is None:
            return admin
        if user := await self._named(name):
            return user
        raise UsageError(f"There is no user {name!r}. Leave out --user to act as {admin.name}.")

    @reads
    def get(self, sql: Connection, user: str) -> User | None:
        return _user(sql, users.c.id == user)

    async def secure_admin(self) -> tuple[User, str | None]:
        """Gives the administrator ADMIN_PASS, or a first password, which is returned this once."""
        admin = await self.admin()
        stored = await self._hash_of(admin.name)
        if wanted := self._settings.admin_pass:
            if not await self._verify(stored, wanted):
                await self._set_hash(
                    admin.id, stored, await asyncio.to_thread(_hasher.hash, wanted)
                )
        elif stored is None:
            made = token_urlsafe(12)
            if await self._set_hash(admin.id, None, await asyncio.to_thread(_hasher.hash, made)):
                return admin, made
        return admin, None

    async def check_password(self, name: str, password: str) -> User | None:
        name = name.strip()
        known = await self._verify(await self._hash_of(name), password)
        return await self._named(name) if known else None

    def signing_secret(self) -> str:
        """It blocks, since it is needed before there is an event loop."""
        return self._settings.auth_secret or self.database.transact(
            lambda sql: _secret(sql, "signing", token_urlsafe(48)), writing=True
        )

    @writes
    def log_in(self, sql: Connection, user: str, token: str) -> None:
        sql.execute(delete(logins).where(logins.c.expires < now()))
        insert_new(
            sql, logins, token_hash=_digest(token), user_id=user, expires=now() + LOGIN_LASTS
        )

    @reads
    def is_logged_in(self, sql: Connection, token: str) -> bool:
        live = select(logins).filter_by(token_hash=_digest(token)).where(logins.c.expires > now())
        return sql.execute(live).first() is not None

    @writes
    def log_out(self, sql: Connection, token: str) -> None:
        sql.execute(delete(logins).filter_by(token_hash=_digest(token)))

    async def _verify(self, stored: str | None, password: str) -> bool:
        async with self._hashing:
            if stored is None:
                # An unknown name takes as long as a wrong password, so neither gives itself away.
                await asyncio.to_thread(_hasher.hash, password)
                return False
            try:
                return await asyncio.to_thread(_hasher.verify, stored, password)
            except VerificationError:
                return False

    @reads
    def _named(self, sql: Connection, name: str) -> User | None:
        return _user(sql, users.c.name == clean(name))

    @reads
    def _hash_of(self, sql: Connection, name: str) -> str | None:
        stored: str | None = sql.scalar(select(users.c.password_hash).filter_by(name=clean(name)))
        return stored

    @writes
    def _set_hash(self, sql: Connection, user: str, old: str | None, new: str) -> bool:
        """Ends the user's logins too. False if another process changed the password first."""
        change = update(users).filter_by(id=user, password_hash=old).values(password_hash=new)
        if changed := bool(sql.execute(change).rowcount):
            sql.execute(delete(logins).filter_by(user_id=user))
        return changed


def _user(sql: Connection, *which: ColumnElement[bool]) -> User | None:
    row = sql.execute(select(users).where(*which)).mappings().first()
    return User.model_validate(row) if row else None


def _secret(sql: Connection, name: str, proposed: str) -> str:
    """The stored value. The first to propose one sets it."""
    insert_new(sql, secrets, name=name, value=proposed)
    return str(sql.scalar(select(secrets.c.value).filter_by(name=name)))


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
