target_sources(brunt PRIVATE
    # Tools
    bvh.c ears.c exact.c hull.c outline.c rays.c surface.c
    # From any mesh to a solid
    arrangement.c complete.c cracks.c depths.c enclose.c lids.c links.c load.c mend.c orient.c seams.c solid.c
    thicken.c unite.c
    # The cut
    caps.c clip.c delaunay.c divide.c voronoi.c)
