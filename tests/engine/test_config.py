import re
import tomllib
from pathlib import Path

import attrs
import pytest

from parlour_engine.config import Config, ConfigError, House, Limits, read_config
from parlour_engine.store.migrations import MIGRATIONS
from tests.servers import ServerProcess, run_parlour

DOCS = Path(__file__).parents[2] / "docs"
TEXT = 'port = 4001\nlog_level = "Debug"\n\n[limits]\nconnections = 5\n'


def read(tmp_path, content):
    path = tmp_path / "parlour.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_config(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_means_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    config = read(tmp_path, TEXT.replace("\n", line_end).encode(encoding))
    assert config == Config(port=4001, log_level="debug", limits=Limits(connections=5))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("prot = 1", "`prot` is not a known key: try host, port"),
        ('port = "4000"', "`port` must be an integer, not a string"),
        ("port = 2026-01-01", "`port` must be an integer, not date"),
        ("[limits]\nconnections = 0", "`limits.connections` must be from 1 to"),
        ("[limits]\nidle_game_seconds = nan", "`limits.idle_game_seconds` must be from"),
        ("[limits]\nport = 1", "`limits.port` is not a known limit"),
        ("[house]\nworkers = 0", "`house.workers` must be from 1 to"),
        ("[metrics]", "`metrics.port` is missing"),
        ("bots = true\nport 4000", "not valid TOML: .*line 2"),
        ("port =\xa04000", "line 1.*no-break space"),
        (b"host = '\xe9'", "not UTF-8"),
        pytest.param("port = " + "[" * 1000 + "]" * 1000, "nested too deeply", id="deep"),
        pytest.param("port = " + "9" * 5000, "too many digits", id="long"),
        pytest.param("port = 0x" + "f" * 5000, "too many digits", id="long hex"),
        ('data = "~nosuch/x"', "`data` is wrong: there is no home folder"),
        ('game_files = ["~nosuch/x"]', "`game_files.0.` is wrong: there is no home folder"),
        ('data = "a\\u0000"', "`data` is wrong: .* NUL"),
    ],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, content, cause):
    with pytest.raises(ConfigError, match=rf"parlour\.toml.*{cause}"):
        read(tmp_path, content)


def test_a_relative_data_folder_is_beside_the_file(tmp_path):
    assert read(tmp_path, 'data = "games"').data_folder == tmp_path / "games"


def blocks(heading, language, page="operating.md"):
    section = (DOCS / page).read_text("utf-8").split(f"# {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.S)


def test_the_operators_pages_show_every_key_with_its_default(tmp_path):
    (example,) = blocks("The config file", "toml")
    limits = (DOCS / "limits.md").read_text("utf-8")
    for key, default in re.findall(r"^\| `(\w+)` \| ([\d,]+)", limits, re.M):
        example += f"{key} = {default.replace(',', '')}\n"
    config, keys = read(tmp_path, example), tomllib.loads(example)
    unset = dict.fromkeys(["host", "data", "metrics", "web_port", "proxy_port", "trusted_proxies"])
    assert attrs.evolve(config, **unset, database=None, public_names=(), house=House()) == Config()
    assert keys.keys() == attrs.fields_dict(Config).keys()
    assert keys["limits"].keys() == attrs.fields_dict(Limits).keys()


def test_the_config_for_several_machines_is_accepted(tmp_path):
    page = (Path(__file__).parents[2] / "docs/deploying.md").read_text()
    config = read(tmp_path, re.findall(r"```toml\n(.*?)```", page, re.S)[0])
    assert config.database
    assert f"`lease_seconds` ({config.lease_seconds})" in page


def test_the_example_on_the_page_of_limits_keeps_games_for_ninety_days(tmp_path):
    (example,) = blocks("Limits", "toml", "limits.md")
    assert read(tmp_path, example).limits.finished_game_seconds == 90 * 24 * 3600


def test_the_operators_page_names_the_current_format():
    page = " ".join((DOCS / "operating.md").read_text("utf-8").split())
    assert f"The current format is {len(MIGRATIONS)}," in page


def test_the_clubs_server_on_the_operators_page_runs_and_is_backed_up(tmp_path):
    (config,) = blocks("A server for a club", "toml")
    command, output = blocks("A server for a club", "console")[1].split("\n", 1)
    with ServerProcess(tmp_path, "--host", "127.0.0.1", "--no-bots", config=config) as server:
        assert server.client().ok("info")["limits"]["connections"] == 200
        done = run_parlour(*command.removeprefix("$ parlour ").split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, output), done.stderr


def test_a_metrics_host_that_cannot_be_is_reported_in_one_line(tmp_path):
    read(tmp_path, 'data = "d"\n[metrics]\nport = 0\nhost = "a..b"')
    done = run_parlour("serve", "--port", 0, "--no-bots", "--config", tmp_path / "parlour.toml")
    assert done.returncode == 1
    assert re.fullmatch(r".*cannot serve metrics on a..b:0: no such host.\n", done.stderr)


def test_the_operators_tls_client_checks_the_certificate_and_its_name():
    (command,) = blocks("TLS", "sh", "proxies.md")
    assert re.search(r"-verify_return_error -verify_hostname (\S+) -connect \1:", command)
