target_sources(brunt PRIVATE
    bonds.c crumbs.c fracture.c fractured.c fragments.c mass.c pieces.c presets.c sites.c tree.c)
target_sources(brunt PRIVATE hulls.c)
