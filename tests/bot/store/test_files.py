import sqlite3
from contextlib import closing

import pytest

from bot.store import files, schema
from bot.store.files import UnusableDatabase


def sql(path, query):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a club's #1.db"
    files.claim(path).close()
    sql(path, "INSERT INTO facts VALUES ('kept', 'yes')")
    return path


def add_migrations(monkeypatch, *scripts):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, *scripts])
    return len(schema.MIGRATIONS)


def test_a_backup_is_made_before_a_migration(path, monkeypatch):
    assert not list(path.parent.glob("*before*"))
    version = add_migrations(monkeypatch, "UPDATE facts SET value = 'changed'")
    files.claim(path).close()
    backup = path.with_name(f"{path.name}.before-version-{version}")
    for file, value, migrations in ((path, "changed", version), (backup, "yes", version - 1)):
        assert sql(file, "SELECT value FROM facts") == [(value,)]
        assert sql(file, "PRAGMA user_version") == [(migrations,)]


def test_an_upgrade_that_fails_leaves_a_file_that_the_old_release_opens(path, monkeypatch):
    add_migrations(monkeypatch, "DELETE FROM facts", "DELETE FROM nowhere")
    with pytest.raises(UnusableDatabase, match="no such table") as refused:
        files.claim(path)
    assert not refused.value.may_pass
    monkeypatch.undo()
    files.claim(path).close()
    assert sql(path, "SELECT value FROM facts") == [("yes",)]


def test_a_full_disk_at_the_start_is_worth_another_try(path, monkeypatch):
    add_migrations(monkeypatch, "PRAGMA max_page_count = 1; INSERT INTO facts VALUES ('big', zeroblob(99999))")
    with pytest.raises(UnusableDatabase, match="disk is full") as refused:
        files.claim(path)
    assert refused.value.may_pass


def test_only_the_host_can_read_the_database_and_its_copies(path):
    copy = path.with_name("copy.db")
    files.back_up(path, copy)
    files.restore(path.with_name("elsewhere.db"), copy)
    assert {file.stat().st_mode & 0o777 for file in path.parent.glob("*.db")} == {0o600}
    assert sql(path.with_name("elsewhere.db"), "SELECT value FROM facts") == [("yes",)]


def test_a_backup_overwrites_nothing_and_leaves_nothing_when_it_fails(path):
    with pytest.raises(UnusableDatabase, match="already exists"):
        files.back_up(path, path)
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(UnusableDatabase, match="malformed"):
        files.back_up(path, path.with_name("copy.db"))
    assert not list(path.parent.glob("copy*"))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda file: None, "There is no backup"),
        (lambda file: file.touch(), "There is no backup"),
        (lambda file: file.write_text("Some notes. " * 100), "not a database"),
        (lambda file: sql(file, "CREATE TABLE recipes (name)"), "another program's"),
        (lambda file: sql(file, "PRAGMA user_version = 99"), "newer Satrap"),
    ],
)
def test_what_is_not_a_backup_is_not_restored(path, make, reason):
    make(path.with_name("copy.db"))
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=reason):
        files.restore(path, path.with_name("copy.db"))
    assert path.read_bytes() == before


def test_the_claim_holds_under_another_name_for_the_file(path):
    path.with_name("link.db").symlink_to(path)
    with closing(files.claim(path)), pytest.raises(UnusableDatabase, match="already running"):
        files.claim(path.with_name("link.db"))
