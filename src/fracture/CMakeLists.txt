target_sources(brunt PRIVATE
    # The model
    fractured.c shapes.c tree.c
    # Cutting
    bonds.c crumbs.c fracture.c fracture_def.c fragments.c knife.c mass.c pieces.c presets.c recut.c
    patterns/aim.c patterns/brick.c patterns/clustered.c patterns/count.c patterns/cutter.c patterns/glass.c
    patterns/lattice.c patterns/radial.c patterns/scatter.c patterns/slice.c
    # Collision shapes
    hulls.c part_hulls.c
    # The steps after a cut
    anchors.c atlas.c clusters.c embed.c exemplars.c exposure.c groups.c masks.c texels.c
    # The .brunt format
    asset_read.c asset_write.c)
