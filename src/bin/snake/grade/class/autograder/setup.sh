#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

# With an older compiler, a bug that costs points at home could pass here.
has_every_check() {
    printf '#include <stdio.h>\nint main(void) { return 0; }\n' |
        "$1" -fsanitize=address,undefined -ftrivial-auto-var-init=pattern -x c - -o /dev/null
} 2> /dev/null

install() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$1" libc6-dev
}

rm -f compiler
# Ubuntu 22.04 has gcc-12 beside its gcc 11, and older ones have only clang.
for compiler in gcc gcc-12 clang; do
    if has_every_check $compiler || { install $compiler && has_every_check $compiler; }; then
        echo $compiler > compiler
        break
    fi
done
if [ ! -e compiler ]; then
    echo "cannot install gcc 12 or clang; choose Ubuntu 22.04 or later as the base image" >&2
    exit 1
fi

chmod +x snake
# A binary that cannot grade here should fail the build, and not each student's run.
./snake grade --help > /dev/null
