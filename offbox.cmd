@echo off
rem Runs Offbox from this checkout on Windows, and builds it first if the sources differ from those of the last build.
setlocal
set "offbox_home=%~dp0."
set "app=%offbox_home%\target\app"
set "offbox_archive=%app%\classes.jsa"
set "offbox_class_path=%app%\viewer-app.jar;%app%\core-parser.jar;%app%\lib\*"
set "offbox_java=java"
if defined JAVA_HOME set "offbox_java=%JAVA_HOME%\bin\java.exe"

rem With /l, robocopy only compares, and ends with 0 if the copy is current.
call :mirror_sources /l
if not errorlevel 1 goto run
call :build 1>&2
if errorlevel 1 exit /b 1

:run
set "offbox_first=%~1."
set offbox_arguments=%*
call "%offbox_home%\packaging\run-java.cmd"
exit /b %offbox_status%

:mirror_sources
robocopy "%offbox_home%" "%app%\sources" *.java *.css *.js *.txt *.png pom.xml jvm.options /mir ^
    /xd target .git test test-support docs examples %1 >nul
exit /b %errorlevel%

:build
call mvn -B --version >nul 2>&1
if errorlevel 1 (
    echo offbox: Offbox must be built, and mvn does not run. Install a JDK 17 or later and Maven 3.6.3 or later.
    exit /b 1
)
echo Building Offbox; the first time, this takes a minute or two.
for %%f in ("%app%" "%offbox_home%\core-parser\target\app-build" "%offbox_home%\viewer-app\target\app-build") do (
    if exist %%f rmdir /s /q %%f
)
call mvn -B -q -f "%offbox_home%\pom.xml" -Dstyle.color=never -Dquick -Papp package
if errorlevel 1 (
    echo offbox: The build failed; Maven's messages are above.
    exit /b 1
)
mkdir "%app%"
move "%offbox_home%\viewer-app\target\app-build\lib" "%app%\lib" >nul
move "%offbox_home%\viewer-app\target\app-build\viewer-app.jar" "%app%" >nul
move "%offbox_home%\core-parser\target\app-build\core-parser.jar" "%app%" >nul
"%offbox_java%" "@%offbox_home%\packaging\jvm.options" "-XX:ArchiveClassesAtExit=%offbox_archive%" ^
    -cp "%offbox_class_path%" offbox.cli.Main report "%offbox_home%\examples\before.data" >nul 2>&1
call :mirror_sources
exit /b 0
