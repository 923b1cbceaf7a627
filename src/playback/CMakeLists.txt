target_sources(brunt PRIVATE bake.c falling.c links.c masked_vat.c ray.c shapes.c take.c take_play.c take_record.c support.c texels.c vat.c vat_mesh.c
                             saving.c compact.c)
