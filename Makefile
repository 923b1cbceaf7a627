# A short front for CMake. Each target installs what it lacks.
.PHONY: all demo showcase animations install package web test test-bullet test-package test-web test-cross test-blender bench lint \
	sanitize sanitize-threads soak fuzz check-assets clean
MAKEFLAGS += --no-print-directory

all: build/build.ninja
	@scripts/setup.sh
	@cmake --build --preset release --target brunt_tool

build/build.ninja:
	@scripts/setup.sh
	cmake --preset release

demo: all
	build/brunt smash builtin:house -o out/house --pieces 300

showcase: all
	@scripts/setup.sh film
	build/brunt run scenes/chase.json -o out/chase --video out/chase/chase.mp4

# The README's three.
animations: all
	@scripts/setup.sh film
	scripts/draw-animations.sh

test: build/build.ninja
	@scripts/setup.sh test
	@cmake --build --preset release
	ctest --preset release

# make install [PREFIX=folder]
install: build/build.ninja
	@scripts/setup.sh
	@cmake --build --preset release --target brunt_installables
	cmake --install build $(if $(PREFIX),--prefix "$(PREFIX)")

# A tarball and a .deb, in build/packages.
package: build/build.ninja
	@scripts/setup.sh package
	@cmake --build --preset release --target brunt_installables
	cpack --config build/CPackConfig.cmake

# The npm package, in build-web.
web:
	@scripts/setup.sh web
	scripts/build-web.sh

test-bullet: all
	@scripts/setup.sh test
	BRUNT=$(CURDIR)/build/brunt node tests/app/bullet.test.js

test-package: package
	tests/package/check.sh

test-web: all web
	@scripts/setup.sh film
	BRUNT=$(CURDIR)/build/brunt node --test --test-concurrency=1 tests/web/*.test.js

# libbrunt's tests for Windows under Wine, and for AArch64 under QEMU.
test-cross: build/build.ninja
	@scripts/setup.sh cross
	@cmake --build --preset release --target hash_simd effects_hash_simd
	tests/cross/check.sh

test-blender: all
	@scripts/setup.sh blender
	tests/blender/check.sh

bench: build/build.ninja web
	@scripts/setup.sh bench
	@cmake --build --preset release --target brunt_tool bench_fracture bench_workshop bench_masked_vat \
		bench_structure bench_plain_bodies bench_cars bench_jolt_cars bench_characters bench_jolt_ragdolls \
		bench_surfaces bench_glass bench_effects
	node bench/fracture.js build/bench/bench_fracture $(MODELS)
	node bench/web.js build/bench/bench_fracture $(MODELS)
	build/bench/bench_workshop $(MODELS) $(PROPS)
	build/bench/bench_masked_vat
	build/bench/bench_structure
	node bench/overpass.js build
	node bench/chase.js build
	node bench/states.js build
	node bench/cars.js build
	node bench/characters.js build
	build/bench/bench_surfaces
	build/bench/bench_glass
	build/bench/bench_effects

lint: all web
	@scripts/setup.sh lint
	scripts/lint.sh

# The tests under ASan and UBSan, built with warnings as errors.
sanitize:
	@scripts/setup.sh test
	cmake --preset sanitize
	@cmake --build --preset sanitize
	ctest --preset sanitize

# make fuzz [TARGET=name] [SECONDS=600]
fuzz:
	@scripts/setup.sh fuzz
	scripts/fuzz.sh $(or $(SECONDS),600) $(TARGET)

# Each kind of work that is shared between threads, under ThreadSanitizer.
sanitize-threads:
	@scripts/setup.sh
	cmake --preset threads
	@cmake --build --preset threads --target brunt_tool test_sharing
	tests/threads/check.sh

# One simulated hour, on the best back end and then on Bullet.
soak: build/build.ninja
	@scripts/setup.sh
	@cmake --build --preset release --target soak
	build/tests/state/soak 60 --timed
	BRUNT_PHYSICS=bullet build/tests/state/soak 60 --timed

# make check-assets ASSETS=folder [PATTERNS=all]
check-assets: all
	@scripts/setup.sh assets
	scripts/check-assets.sh "$(ASSETS)"

clean:
	rm -rf build build-*/
