find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)

target_sources(brunt_cmds PRIVATE bindings.c casting.c clock.c gauges.c hud.c input.c json_edit.c lettering.c panel.c
                                  picking.c picture.c play.c production.c recording.c set.c steering.c tools.c
                                  viewpoint.c watch.c window.c)
target_link_libraries(brunt_cmds PRIVATE PkgConfig::SDL2)
