# shellcheck shell=bash
# What ./dev and each binding's script share.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/release
dist=$root/build/dist
library=$build/src/capi/libreeve.so
dll=$root/build/windows/bin/reeve.dll
version=$(sed -n 's/^project(reeve VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
export PYTHONDONTWRITEBYTECODE=1

# install PACKAGE...; on any system but Debian and Ubuntu it only names them.
install() {
  if ! grep -qsE '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release; then
    echo "This is neither Debian nor Ubuntu. Reeve needs your system's equivalents of: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  # apt-get fails if another is running, so those of one checkout take turns.
  local apt=(flock "$root/dev" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ! { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; } >&2; then
    echo "Could not install them. Ask an administrator to run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
}

# configure PRESET [OPTION...]; it looks again for what was missing, such as the viewer's packages.
configure() { (cd "$root" && cmake --preset "$@" --log-level=WARNING) >/dev/null; }

# compile PRESET [TARGET...]; quiet on standard output, which belongs to the program that runs next.
compile() {
  local preset=$1
  shift
  [[ -f $root/build/$preset/build.ninja ]] || configure "$preset"
  cmake --build "$root/build/$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${1:+--target "$@"} >&2
}

# conda FOLDER PACKAGE...; for toolchains that Debian 12 lacks.
conda() {
  [[ ! -d $1/conda-meta ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "It takes micromamba to get ${*:2} from conda-forge." >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

# lint_python FOLDER...; those under bindings/ that hold Python source, not tests.
lint_python() { (cd "$root/bindings" && /usr/bin/python3 -m mypy --config-file ../setup.cfg --cache-dir ../build/mypy "$@"); }

# Sets `outside` to a new folder outside the checkout, which goes when the script ends, and enters it.
go_outside() {
  outside=$(mktemp -d)
  trap 'rm -rf "$outside"' EXIT
  cd "$outside"
}

# Prints "SCENARIO SEED TURNS HASH" for each scenario, as `reeve run` plays it. The hash is 16 hex digits.
native_hashes() {
  local name
  for name in $(basename -s .toml "$root"/content/scenarios/*.toml); do
    echo "$name 7 20 $("$build/bin/reeve" run "$name" --seed 7 --turns 20 --json | sed -n 's/.*"hash": *"\([0-9a-f]*\)".*/\1/p')"
  done
}
