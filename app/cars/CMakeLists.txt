target_sources(brunt_tool PRIVATE crash.c garage.c props.c selection.c vehicle_keys.c vehicle_read.c vehicle_write.c)
