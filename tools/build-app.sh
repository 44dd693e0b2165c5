# shellcheck shell=sh disable=SC2154
# The launcher's build: jars in target/app, and a class-data archive for the JDK in use.
# The launcher reads this file, and has set $home, $app, $archive, $class_path and $java.

lock=$home/target/app.lock
log=$home/target/app.log

# Two launchers may start at once. The lock is a link that names its holder, so that a killed one frees it.
take_lock() {
    if ! mkdir -p "$home/target" 2>/dev/null || [ ! -w "$home/target" ]; then
        fail "Offbox must be built, but $home/target cannot be written. Run it once as that folder's owner."
    fi
    until ln -s $$ "$lock" 2>/dev/null; do
        if holder=$(readlink "$lock") && ! kill -0 "$holder" 2>/dev/null; then rm -f "$lock"; else sleep 1; fi
    done
    trap 'rm -f "$lock"' EXIT
    trap 'exit 130' INT TERM
}

check_maven() {
    remedy="Install Maven 3.6.3 or later (on Debian: apt install maven)."
    command -v mvn >/dev/null || fail "Maven was not found, and Offbox must be built. $remedy"
    version=$(mvn -B --version 2>/dev/null | sed -n 's/.*Apache Maven \([0-9.]*\).*/\1/p')
    case $version in
        '') fail "mvn does not run. $remedy" ;;
        [12].* | 3.[0-5].* | 3.6.[0-2]) fail "Maven $version is too old. $remedy" ;;
    esac
    find_folder_of "$java"
    [ -x "$folder/javac" ] || [ ! -r "$folder/../release" ] ||
        fail "$java has no compiler. Install a full JDK (on Debian: apt install default-jdk), or point JAVA_HOME at one."
}

build_jars() {
    check_maven
    echo "Building Offbox; the first time, this takes a minute or two."
    # Dated before the build, so that a file that is saved meanwhile counts as newer.
    : >"$home/target/app.started"
    rm -rf "$home/core-parser/target/app-build" "$home/viewer-app/target/app-build"
    (cd "$home" && mvn -B -q -Dstyle.color=never -Dquick -Papp package) || fail "The build failed; Maven's messages are above."
    rm -rf "$app"
    mkdir "$app"
    mv "$home/viewer-app/target/app-build/lib" "$home/viewer-app/target/app-build/viewer-app.jar" \
        "$home/core-parser/target/app-build/core-parser.jar" "$app"
    mv "$home/target/app.started" "$app/built"
}

# Offbox runs without the archive too, only slower, so a failure here stops nothing.
archive_classes() {
    rm -f "$archive" "$archive".[a-z]*
    sh "$home/packaging/archive-classes" "$java" "$class_path" "$archive" >"$log" 2>&1 ||
        echo "offbox: start-up will be slower: no class-data archive could be made. See $log."
    printf '%s\n' "$app" >"$archive.built"
}

take_lock
has_current_jars || build_jars
has_current_archive || archive_classes
