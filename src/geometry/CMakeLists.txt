target_sources(brunt PRIVATE
    # Tools
    bvh.c charts.c contacts.c ears.c decompose.c exact.c forest.c frame.c halve.c hull.c lens.c outline.c pack.c rays.c
    surface.c walk.c weld.c
    # From any mesh to a solid
    arrangement.c complete.c cracks.c depths.c enclose.c lids.c links.c load.c mend.c orient.c seams.c solid.c
    thicken.c unite.c
    # The cut by Voronoi cells
    caps.c clip.c cut.c delaunay.c divide.c voronoi.c
    # The cut by a blade
    blade.c crossings.c overlay.c refine.c roughen.c voronoi_blade.c warp.c windings.c)
