target_sources(brunt_cmds PRIVATE listing.c ragdoll_file.c shoot.c wardrobe.c)
