PREFIX ?= /usr/local
DESTDIR ?=

SWIFT_FLAGS := --traits Server,Remote,Tunebooks,Tags
RELEASE := .build/release
# Swift's runtime uses a little of libstdc++, and loading all of that is a tenth of a short command's time. The linker
# takes the static one when it finds that first.
STATIC := .build/static
STATIC_FLAGS := -Xlinker -L$(CURDIR)/$(STATIC) -Xswiftc -Xclang-linker -Xswiftc -static-libgcc
# Otherwise the runtime finds each generic type by parsing its name, which is a twentieth of a short command's time.
START_FLAGS := -Xswiftc -Xfrontend -Xswiftc -disable-concrete-type-metadata-mangled-name-accessors
# The test targets are in Tests; Scripts holds the fuzzers' entry point.
SWIFT_SOURCES := Package.swift Sources Tests Tools Scripts

.PHONY: build demo test lint format typecheck bench install uninstall dist clean

## The release build, with the static standard library, at .build/release/whistle.
build:
	@Scripts/install-packages build
	@mkdir -p $(STATIC) && ln -sf "$$(cc -print-file-name=libstdc++.a)" $(STATIC)
	swift build -c release --static-swift-stdlib $(SWIFT_FLAGS) $(STATIC_FLAGS) $(START_FLAGS)

## Walks through the main commands in a scratch store.
demo: build
	@Scripts/demo $(RELEASE)/whistle

## Every test. It names any that it skips for want of a program; with CI=true they fail.
test:
	Scripts/test $(SWIFT_FLAGS) -Xswiftc -warnings-as-errors

## Swift's style, the page's JavaScript for unknown names, wrong types and dead code, and the typed Python.
lint:
	@Scripts/install-packages lint
	swift format lint --strict --recursive --parallel $(SWIFT_SOURCES)
	tsc --project jsconfig.json
	Scripts/lint-python

format:
	swift format --in-place --recursive --parallel $(SWIFT_SOURCES)

## With the traits and without: a bare build needs only SQLite and libsndfile.
typecheck:
	@Scripts/install-packages build
	swift build --scratch-path .build/bare -Xswiftc -warnings-as-errors
	swift build $(SWIFT_FLAGS) -Xswiftc -warnings-as-errors

## Every measured ratio beside its target. ONLY=store,import chooses parts.
bench: build
	@Scripts/install-packages bench
	python3 -B Scripts/Benchmarks $(RELEASE)/whistle $(ONLY)

# It builds only if there is no build yet, so that `sudo make install` needs no toolchain on root's PATH.
install:
	@test -x $(RELEASE)/whistle-serve || $(MAKE) build
	@Scripts/install install "$(DESTDIR)$(PREFIX)" $(RELEASE)

uninstall:
	@Scripts/install uninstall "$(DESTDIR)$(PREFIX)"

## A .deb and a tarball in dist/, which run without a Swift toolchain.
dist: build
	@Scripts/install-packages dist
	Scripts/dist $(RELEASE) dist

clean:
	rm -rf .build dist
