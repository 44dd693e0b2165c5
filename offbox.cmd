@echo off
rem Runs Offbox from this checkout on Windows, and builds it first if the sources differ from those of the last build.
setlocal
set "checkout=%~dp0."
set "app=%checkout%\target\app"
set "archive=%app%\classes.jsa"
set "class_path=%app%\viewer-app.jar;%app%\core-parser.jar;%app%\lib\*"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"

rem With /l, robocopy only compares, and ends with 0 if the copy is current.
call :mirror_sources /l
if not errorlevel 1 goto run
call :build 1>&2
if errorlevel 1 exit /b 1

:run
set "shared="
if exist "%archive%" set shared="-XX:SharedArchiveFile=%archive%"
rem A command is a bare word; anything else opens the window.
set "first=%~1."
set "command_options="
if not "%first%"=="." if not "%first:~0,1%"=="-" if not exist "%~1" set command_options="@%checkout%\packaging\command.options"
"%java%" "@%checkout%\packaging\jvm.options" %shared% %command_options% "-Doffbox.home=%checkout%" %OFFBOX_JAVA_OPTS% ^
    -cp "%class_path%" offbox.cli.Main %*
exit /b %errorlevel%

:mirror_sources
robocopy "%checkout%" "%app%\sources" *.java *.css *.js *.txt *.png pom.xml jvm.options /mir ^
    /xd target .git test test-support docs examples %1 >nul
exit /b %errorlevel%

:build
call mvn -B --version >nul 2>&1
if errorlevel 1 (
    echo offbox: Offbox must be built, and mvn does not run. Install a JDK 17 or later and Maven 3.6.3 or later.
    exit /b 1
)
echo Building Offbox; the first time, this takes a minute or two.
for %%f in ("%app%" "%checkout%\core-parser\target\app-build" "%checkout%\viewer-app\target\app-build") do (
    if exist %%f rmdir /s /q %%f
)
call mvn -B -q -f "%checkout%\pom.xml" -Dstyle.color=never -Dquick -Papp package
if errorlevel 1 (
    echo offbox: The build failed; Maven's messages are above.
    exit /b 1
)
mkdir "%app%"
move "%checkout%\viewer-app\target\app-build\lib" "%app%\lib" >nul
move "%checkout%\viewer-app\target\app-build\viewer-app.jar" "%app%" >nul
move "%checkout%\core-parser\target\app-build\core-parser.jar" "%app%" >nul
"%java%" "@%checkout%\packaging\jvm.options" "-XX:ArchiveClassesAtExit=%archive%" ^
    -cp "%class_path%" offbox.cli.Main report "%checkout%\examples\before.data" >nul 2>&1
call :mirror_sources
exit /b 0
