add_library(character_fixtures STATIC puppet.c stage.c)
target_link_libraries(character_fixtures PUBLIC test_support brunt::io test_engine brunt::threads)

foreach(name figure wounds canvas anatomy crowd presets character_faults)
    brunt_test(${name} LINK character_fixtures)
endforeach()
