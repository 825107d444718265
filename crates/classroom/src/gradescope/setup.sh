#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# Brains need nothing. These are for bots and their sandbox.
apt-get update
apt-get install -y bubblewrap nodejs python3

# If the program cannot run on this image, the build fails here, and not at the first submission.
chmod +x program/*
program/* --version
