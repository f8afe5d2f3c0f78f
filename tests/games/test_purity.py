import subprocess
import sys

SCRIPT = """
import sys
before = set(sys.modules)
import companion.games
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""


def test_the_rules_need_only_the_standard_library():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert result.stdout.split() == ["companion"]
