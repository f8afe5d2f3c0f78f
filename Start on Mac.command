#!/bin/sh
# Double-click this file to install and start Companion on a Mac.

failed() {
  printf '\nPress Return to close this window.'
  read -r _
  exit 1
}

# A double click may not have Homebrew or Python's own installer on its PATH. They come before
# plain python3, which on a Mac is old, and may only offer to install Apple's developer tools.
for python in python3.14 python3.13 python3.12 python3.11 \
  /Library/Frameworks/Python.framework/Versions/Current/bin/python3 /opt/homebrew/bin/python3 python3
do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    "$python" "$(dirname "$0")/deploy/launch.py" "$@" || failed
    exit
  fi
done
echo "Companion needs Python 3.11 or later, and this computer does not have it."
echo "Install it from https://www.python.org/downloads/ and then double-click this file again."
failed
