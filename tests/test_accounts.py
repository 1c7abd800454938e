"""Passwords and logins."""

import asyncio
from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select

from wellread.accounts import LOGIN_LASTS
from wellread.errors import UsageError
from wellread.storage.tables import logins, now, users

pytestmark = pytest.mark.usefixtures("either_database")


async def test_two_first_starts_make_one_password_which_is_shown_once(launch):
    both = [(await launch()).assistant.accounts for _ in range(2)]

    results = await asyncio.gather(*(accounts.secure_admin() for accounts in both))

    (password,) = filter(None, (password for _, password in results))
    admin = await both[0].check_password(" admin ", password)
    assert [user for user, _ in results] == [admin, admin]
    assert await both[1].secure_admin() == (admin, None)
    assert both[0].signing_secret() == both[1].signing_secret()


async def test_nobody_can_log_in_before_there_is_a_password(me):
    for name, password in [("admin", ""), ("admin", "admin"), ("no\x00body", "x")]:
        assert await me.assistant.accounts.check_password(name, password) is None


async def test_logins_outlive_a_restart_but_not_a_new_password(launch):
    async def start(password):
        me = await launch(ADMIN_PASS=password)
        await me.assistant.accounts.secure_admin()
        return me.assistant.accounts, me.id

    accounts, admin = await start("first")
    await accounts.log_in(admin, "token")

    await start("first")
    assert await accounts.is_logged_in("token")

    await start("second")
    assert not await accounts.is_logged_in("token")
    assert await accounts.check_password("admin", "first") is None


async def test_the_record_holds_neither_a_password_nor_a_token(launch):
    me = await launch(ADMIN_PASS="plain password")
    accounts = me.assistant.accounts
    await accounts.secure_admin()
    await accounts.log_in(me.id, "plain token")

    (row,) = await accounts.database.run(
        lambda sql: sql.execute(select(users.join(logins))).all(), writing=False
    )

    assert not any("plain" in str(value) for value in row)


async def test_a_login_runs_out(me):
    accounts = me.assistant.accounts
    await accounts.log_in(me.id, "token")
    assert await accounts.is_logged_in("token")

    with time_machine.travel(now() + LOGIN_LASTS + timedelta(minutes=1)):
        assert not await accounts.is_logged_in("token")


async def test_admin_user_renames_the_administrator_but_takes_nobody_elses_name(me, launch):
    await me.colleague("grace")

    assert (await launch(ADMIN_USER="ada")).id == me.id
    assert (await me.assistant.accounts.acting_as(None)).name == "ada"
    with pytest.raises(UsageError, match="ADMIN_USER"):
        await launch(ADMIN_USER="grace")
