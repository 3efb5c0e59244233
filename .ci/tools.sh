# Installing what the scripts in this folder need. They source this from the project's root.
# shellcheck shell=bash

export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
tools="${XDG_CACHE_HOME:-$HOME/.cache}/snake-ci"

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

# use_rust VERSION [TARGET...]: makes `cargo` mean that version until this shell ends. It comes from
# rustup, or from conda-forge where rustup cannot fetch it.
use_rust() {
    local version=$1 target flags=() packages=()
    shift
    for target; do
        flags+=(--target "$target")
        packages+=("rust-std-$target=$version")
    done
    if timeout 300 rustup toolchain install "$version" --profile minimal --no-self-update \
        ${flags[@]+"${flags[@]}"} 2>/dev/null; then
        export RUSTUP_TOOLCHAIN=$version
        return
    fi
    local prefix="$tools/rust-$version" action=create
    [[ ! -d $prefix/conda-meta ]] || action=install
    micromamba "$action" --quiet --yes --prefix "$prefix" --channel conda-forge \
        "rust=$version" ${packages[@]+"${packages[@]}"}
    # Only these two, because the environment has a C compiler that must not replace the system's.
    mkdir -p "$prefix/path"
    ln -sf ../bin/cargo ../bin/rustc "$prefix/path"
    PATH="$prefix/path:$PATH"
}
