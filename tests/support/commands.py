from click.testing import CliRunner

from companion.cli import main


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
