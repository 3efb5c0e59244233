# Installing what the scripts in this folder need. They source this from the project's root.
# shellcheck shell=bash

export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
tools="${XDG_CACHE_HOME:-$HOME/.cache}/snake-ci"

host_arch() {
    uname -m | sed s/arm64/aarch64/
}

# need_debian PACKAGE...: installs those that are missing.
need_debian() {
    local package missing=() sudo=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    [[ ${#missing[@]} != 0 ]] || return 0
    [[ $EUID == 0 ]] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# need_python PACKAGE...: installs tools from PyPI in an environment of their own, on the PATH.
need_python() {
    python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
    [[ -x $tools/python/bin/pip ]] || python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
    PATH="$PATH:$tools/python/bin"
}

# from_conda PROGRAM [PACKAGE...]: installs the newest from conda-forge in $tools/PROGRAM, once.
from_conda() {
    [[ -x $tools/$1/bin/$1 ]] ||
        micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "$@"
}

# need_conda PROGRAM: installs a program that is missing from conda-forge, on the PATH.
need_conda() {
    PATH="$PATH:$tools/$1/bin"
    command -v "$1" >/dev/null || from_conda "$1"
}

# use_minimum_rust [TARGET]: until this shell ends, `cargo` is the oldest version that Cargo.toml
# allows. It comes from rustup, or from conda-forge where rustup cannot fetch it.
use_minimum_rust() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' Cargo.toml)
    if rustup --quiet toolchain install "$version" --profile minimal \
        --no-self-update ${1:+--target "$1"}; then
        export RUSTUP_TOOLCHAIN=$version
        return
    fi
    local prefix="$tools/rust-$version" action=create
    [[ ! -d $prefix/conda-meta ]] || action=install
    micromamba "$action" --quiet --yes --prefix "$prefix" --channel conda-forge \
        "rust=$version" ${1:+"rust-std-$1=$version"}
    # Only these two, because the environment has a C compiler that must not replace the system's.
    mkdir -p "$prefix/path"
    ln -sf ../bin/cargo ../bin/rustc "$prefix/path"
    PATH="$prefix/path:$PATH"
}

# need_target TARGET: until this shell ends, `cargo` can compile for TARGET.
need_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]] ||
        rustup --quiet target add "$1" ||
        use_minimum_rust "$1"
}
