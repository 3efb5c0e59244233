#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

if ! command -v gcc > /dev/null || [ ! -e /usr/include/stdio.h ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc libc6-dev
fi

chmod +x snake
# A binary that cannot grade here should fail the build, and not each student's run.
./snake grade --help > /dev/null
