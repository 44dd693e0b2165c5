@echo off
rem Runs the self-contained Offbox.
setlocal
set "app=%~dp0..\Offbox\app"
rem A command is a bare word; anything else opens the window.
set "first=%~1."
set "command_options="
if not "%first%"=="." if not "%first:~0,1%"=="-" if not exist "%~1" set command_options="@%app%\packaging\command.options"
"%~dp0..\Offbox\runtime\bin\java.exe" "@%app%\packaging\jvm.options" %command_options% "-Doffbox.home=%app%" %OFFBOX_JAVA_OPTS% ^
    -cp "%app%\viewer-app.jar;%app%\core-parser.jar;%app%\lib\*" offbox.cli.Main %*
exit /b %errorlevel%
