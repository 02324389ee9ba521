# The content of a module, whose code does not begin its file.
section   .text offset=0x100 size=0x200
symbol    open_stream value=0x0 size=0x40 binding=local
symbol    fill_buffer value=0x40 size=0xc0 binding=local
symbol    close_stream value=0x100 size=0x100
section   .data offset=0x400 size=0x100 flags=aw
symbol    stream_table value=0x0 size=0x100 type=object
