@echo off
rem Runs the self-contained Offbox.
setlocal
set "offbox_home=%~dp0..\Offbox\app"
set "offbox_java=%~dp0..\Offbox\runtime\bin\java.exe"
set "offbox_class_path=%offbox_home%\viewer-app.jar;%offbox_home%\core-parser.jar;%offbox_home%\lib\*"
set "offbox_archive="
set "offbox_first=%~1."
set offbox_arguments=%*
call "%offbox_home%\packaging\run-java.cmd"
exit /b %offbox_status%
