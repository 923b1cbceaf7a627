target_sources(brunt_tool PRIVATE listing.c ragdoll_file.c shoot.c wardrobe.c)
