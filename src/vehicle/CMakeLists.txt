target_sources(brunt PRIVATE bodywork.c car_mesh.c car_proxy.c car_take.c crumple.c folds.c
                             guess/defaults.c guess/discs.c guess/fittings.c guess/footprints.c guess/guess.c
                             guess/heading.c guess/panels.c guess/rotors.c guess/stance.c guess/survey.c guess/trim.c
                             guess/wheels.c hulls.c rig.c rig_vertices.c sections.c traffic/cars.c traffic/chassis.c
                             traffic/driver.c traffic/drivetrain.c traffic/impacts.c traffic/parts.c traffic/press.c
                             traffic/pulses.c traffic/ramps.c traffic/traffic.c traffic/triggers.c traffic/tyres.c traffic/weapons.c
                             vehicle.c vehicle_def.c wheel_picture.c zones.c saving.c traffic/saving.c
                             traffic/compact.c traffic/part_harm.c)
