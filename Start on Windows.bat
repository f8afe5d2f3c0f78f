@echo off
rem Double-click this file to install and start Companion on Windows.
setlocal
title Companion

rem "py" comes with Python's own installer. Without Python, "python" may only lead to the Store.
set "PYTHON="
call :try py -3
call :try python
call :try python3
if defined PYTHON goto found
echo Companion needs Python 3.11 or later, and this computer does not have it.
echo Install it from https://www.python.org/downloads/ and then double-click this file again.
goto failed

:found
if not exist "%~dp0deploy\launch.py" (
  echo Companion's other files are missing. If this is a ZIP file, choose Extract All first.
  goto failed
)
%PYTHON% "%~dp0deploy\launch.py" %*
if %errorlevel% equ 0 exit /b 0

:failed
echo.
pause
exit /b 1

:try
if defined PYTHON exit /b
%* -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if %errorlevel% equ 0 set "PYTHON=%*"
exit /b
