@echo off
rem Runs the self-contained Offbox.
setlocal
set "app=%~dp0..\Offbox\app"
"%~dp0..\Offbox\runtime\bin\java.exe" "@%app%\packaging\jvm.options" "-Doffbox.home=%app%" %OFFBOX_JAVA_OPTS% ^
    -cp "%app%\viewer-app.jar;%app%\core-parser.jar;%app%\lib\*" offbox.cli.Main %*
exit /b %errorlevel%
