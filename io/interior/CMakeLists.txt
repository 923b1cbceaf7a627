target_sources(brunt_io PRIVATE dress.c looks.c)
