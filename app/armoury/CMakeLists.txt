target_sources(brunt_tool PRIVATE asset_keys.c assets.c effect_file.c listing.c weapon_file.c)
