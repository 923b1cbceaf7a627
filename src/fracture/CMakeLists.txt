target_sources(brunt PRIVATE bonds.c crumbs.c fracture.c fragments.c mass.c pieces.c sites.c)
