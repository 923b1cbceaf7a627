add_library(surface_fixtures STATIC sheet.c)
target_link_libraries(surface_fixtures PUBLIC vehicle_fixtures)

foreach(name walk tension marks glass shards car_wear wear_faults)
    brunt_test(${name} LINK surface_fixtures)
endforeach()
brunt_test(decals)
