add_library(vehicle_fixtures STATIC road.c)
target_link_libraries(vehicle_fixtures PUBLIC test_support brunt::io test_engine brunt::threads)

foreach(name crash driving hazards parts rig guess vehicle_faults)
    brunt_test(${name} LINK vehicle_fixtures)
endforeach()
