#!/usr/bin/env bash
# Checks of the C interface from C, D and Python, after `cargo build -p nbla-capi`.
#
#     .ci/languages.sh [CHECK]...
#
#   c         needs cc, c++ and valgrind, under which MNIST trains for a few steps
#   d         needs cc, ldc2 and dub
#   python    needs NumPy 2.1 or later, and uses PyTorch if it is there
#   valgrind  the whole MNIST training under valgrind; not among the defaults
#   costs     timings, which need `--examples` in the build; not among the defaults
#
# PROFILE (dev), MNIST (../shared/data/mnist) and PYTHON (python3) may be set.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
capi=$root/nbla-capi
profile=${PROFILE:-dev}
libraries=$(realpath "${CARGO_TARGET_DIR:-$root/target}/${profile/#dev/debug}")
mnist=$(realpath -m "${MNIST:-$root/../shared/data/mnist}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$capi/tests/affine.nntxt" .
export LIBRARY_PATH=$libraries LD_LIBRARY_PATH=$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

compile() {
    cc -O2 -g -Wall -Wextra -Wpedantic -Werror -I"$capi/include" "$@" -lm
}

unpack_mnist() {
    mkdir -p data
    for file in "$mnist"/*-ubyte.gz; do gzip -dc "$file" >"data/$(basename "$file" .gz)"; done
}

# A thread that outlives `main` looks like a possible leak, so this runs with one.
memcheck() {
    NBLA_THREADS=1 valgrind --quiet --error-exitcode=1 --leak-check=full --suppressions="$capi/tests/valgrind.supp" \
        --errors-for-leak-kinds=definite,indirect,possible "$@"
}

expect_trained() {
    awk '{ print } /^accuracy/ { good = $2 >= 0.95 } /^live handles 0$/ { clean = 1 } END { exit !(good && clean) }'
}

check_c() {
    c++ -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ "$capi/include/nbla.h"
    compile -std=c99 "$capi/tests/interface.c" -o interface -lnbla
    memcheck ./interface
    unpack_mnist
    compile "$capi/examples/mnist.c" -o mnist-static -s "$libraries/libnbla.a" -Wl,--gc-sections -lpthread -ldl
    ./mnist-static data | expect_trained
    compile "$capi/examples/mnist.c" -o mnist -lnbla
    memcheck ./mnist data 20 >/dev/null
}

check_valgrind() {
    unpack_mnist
    compile "$capi/examples/mnist.c" -o mnist -lnbla
    memcheck ./mnist data | expect_trained
}

check_d() {
    cp -r "$root/bindings/d" .
    cc -E -P "$capi/include/nbla.h" >header.c
    ldc2 -w -de -o- -Id/source d/tests/declarations.d header.c
    ldc2 -w -de -g -unittest -main -Id/source d/source/nbla/*.d d/tests/layer.d -of=d-tests -L-lnbla
    ./d-tests
    unpack_mnist
    dub build --quiet --compiler=ldc2 --skip-registry=all --single d/examples/mnist.d
    d/examples/mnist data | expect_trained
}

check_python() {
    NBLA_LIBRARY=$libraries/libnbla.so PYTHONPATH=$capi/examples "${PYTHON:-python3}" -B "$capi/tests/test_exchange.py"
}

check_costs() {
    compile "$capi/examples/costs.c" -o costs -lnbla
    echo "From C:" && ./costs
    echo "From Rust:" && "$libraries/examples/costs"
}

[ $# -gt 0 ] || set -- c d python
for check in "$@"; do
    echo "== $check"
    "check_$check"
done
