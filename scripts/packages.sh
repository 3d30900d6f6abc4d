# shellcheck shell=bash
# Sourced by the other scripts: makes sure that the system's packages are there.

build_packages=(
  g++ cmake ninja-build pkg-config
  libtbb-dev libhwloc-dev libcli11-dev libfmt-dev nlohmann-json3-dev zlib1g-dev
  libarchive-dev libzstd-dev libbz2-dev liblzma-dev nettle-dev # the static libarchive needs these four
  libutfcpp-dev libcpp-httplib-dev libedit-dev libfathom-dev libgtest-dev libbenchmark-dev python3 python3-dev pybind11-dev
)

# shellcheck disable=SC2034
test_packages=(python3-numpy python3-pandas)
# shellcheck disable=SC2034
sanitizer_packages=(clang-19 libclang-rt-19-dev)
# shellcheck disable=SC2034
lint_packages=(git clang-19 clang-format-19 clang-tidy-22 libclang-rt-22-dev shellcheck black pyflakes3 mypy)

say() { printf 'plywood: %s\n' "$*" >&2; }

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# install_missing PACKAGE...
install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "packages are missing; as root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "the package lists could not be updated; trying those at hand"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# TypeScript's checker and Puppeteer, from npm. The lock keeps two scripts from installing at once.
install_page_tools() {
  mkdir -p build
  flock build/.npm-lock sh -c \
    '[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent --no-audit --no-fund --ignore-scripts >&2'
}

# Without apt nothing is installed, but the user learns what to get.
name_missing() {
  local tool library missing=()
  for tool in c++ cmake ninja pkg-config; do command -v "$tool" >/dev/null || missing+=("$tool"); done
  for library in tbb hwloc CLI11 fmt nlohmann_json zlib libarchive cpp-httplib libedit gtest benchmark; do
    pkg-config --exists "$library" 2>/dev/null || missing+=("$library")
  done
  ((${#missing[@]} > 0)) || return 0
  say "there is no apt here, and these seem to be missing: ${missing[*]}"
  if [[ $(uname) == Darwin ]]; then
    say "try: brew install cmake ninja pkg-config tbb hwloc cli11 fmt nlohmann-json utf8cpp cpp-httplib libarchive libedit googletest google-benchmark pybind11"
    say "and build Fathom (github.com/jdart1/Fathom), which Homebrew does not have"
  fi
}

ensure_build_packages() {
  if has_apt; then install_missing "${build_packages[@]}"; else name_missing; fi
}
