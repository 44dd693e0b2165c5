@echo off
rem Starts Offbox. A launcher has set the variables that begin with offbox_. The arguments are among them, since "call"
rem would read their percent signs and carets a second time. It answers in offbox_status.
set "shared="
if defined offbox_archive if exist "%offbox_archive%" set shared="-XX:SharedArchiveFile=%offbox_archive%"
rem A command is a bare word; anything else opens the window.
set "command_options="
if not "%offbox_first%"=="." if not "%offbox_first:~0,1%"=="-" if not exist "%offbox_first:~0,-1%" set command_options="@%offbox_home%\packaging\command.options"

rem Offbox writes UTF-8, so the console must expect that while it runs. Left to itself, chcp would eat the input.
set "code_page="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "code_page=%%p"
if defined code_page chcp 65001 <nul >nul
"%offbox_java%" "@%offbox_home%\packaging\jvm.options" %shared% %command_options% "-Doffbox.home=%offbox_home%" ^
    %OFFBOX_JAVA_OPTS% -cp "%offbox_class_path%" offbox.cli.Main %offbox_arguments%
set "offbox_status=%errorlevel%"
if defined code_page chcp %code_page% <nul >nul
