target_sources(brunt PRIVATE firing.c staging.c standard.c throwing.c weapon.c saving.c)
