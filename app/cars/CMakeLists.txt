target_sources(brunt_cmds PRIVATE crash.c garage.c props.c selection.c vehicle_keys.c vehicle_read.c vehicle_write.c)
