enable_language(CXX)
brunt_backend(bullet bodies.cpp casts.cpp contacts.cpp convex.cpp entry.cpp joints.cpp patches.cpp polyhedra.cpp
                     shapes.cpp solver.cpp step.cpp saving.cpp)
target_link_libraries(brunt_bullet PRIVATE PkgConfig::BRUNT_BULLET64)
