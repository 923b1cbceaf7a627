# A back end passes by linking this and calling conformance_run.
add_library(physics_conformance STATIC conformance.c conformance_bodies.c conformance_controls.c conformance_joints.c
                                       conformance_queries.c conformance_world.c conformance_yield.c)
target_link_libraries(physics_conformance PUBLIC test_support brunt::threads)

brunt_test(conformance LINK physics_conformance test_engine)
brunt_test(physics_checks LINK physics_conformance test_engine)
brunt_test(overlap)
