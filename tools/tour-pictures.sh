#!/bin/sh
# Remakes docs/images from the examples. It needs xvfb-run and ImageMagick.
set -eu
home=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd)
# The Source pane shows this path, so it is the same on every run.
scratch=/tmp/offbox-tour
mkdir "$scratch"
trap 'rm -rf "$scratch"' EXIT
export OFFBOX_CONFIG="$scratch/config" OFFBOX_CACHE="$scratch/cache" DEBUGINFOD_URLS=''
mkdir -p "$home/docs/images"
cp -R "$home/examples" "$scratch"
cd "$scratch/examples"

# picture NAME SIZE ARGUMENTS...
picture() {
    name=$1 size=$2
    shift 2
    xvfb-run -a -s '-screen 0 2600x1400x24' "$home/offbox" --size "$size" --screenshot "$scratch/$name.png" "$@"
    # A palette makes the file a third of the size.
    convert "$scratch/$name.png" -strip +dither -colors 256 "PNG8:$home/docs/images/$name.png"
}

# The README shows this one, so it is sharp on dense screens too.
(export GDK_SCALE=2 && picture flame 1280x680 before.data --view flame --select find_collisions)
picture search 1280x680 before.data --view flame --time 6.5,9.5 --search 'blend|scan|simplify|crc' --regex --theme dark
picture tree 1280x720 before.data --view tree --select rasterize
picture source 1560x800 before.data --view source --select find_collisions
picture heatmap 1280x720 before.data --view heatmap
picture syscalls 1280x720 syscalls.data --view syscalls
picture compare 1280x780 before.data after.data
picture findings 1280x720 causes.data --view overview
picture spans 1280x720 causes.data --view spans
picture slow 1280x760 causes.data --view flame --cost critical-path --span handle_request --duration 30 --my-code
picture waits 1280x720 causes.data --view waits
picture locks 1280x640 causes.data --view waits --lock cache_lock
picture chart 1280x800 causes.data --view chart
