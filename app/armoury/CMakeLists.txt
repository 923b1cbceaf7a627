target_sources(brunt_cmds PRIVATE asset_keys.c assets.c effect_file.c listing.c weapon_file.c)
