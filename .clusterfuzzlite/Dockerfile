FROM gcr.io/oss-fuzz-base/base-builder-rust
COPY . $SRC/gridfuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/gridfuzz
