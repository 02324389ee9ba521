# The symbols of a kernel and of two modules. As in /proc, a module's are in no order.
file      kallsyms
line      0000000000000000 A fixed_percpu_data
line      0000000000001000 A cpu_debug_store
line      ffffffff81000000 T _text
line      ffffffff81000100 T _stext
line      ffffffff81001000 T schedule
line      ffffffff81001080 t pick_next
line      ffffffff81002000 T last_function
line      ffffffff81002100 T _etext
line      ffffffffc0001040 t fill_buffer\t[snd_pcm]
line      ffffffffc0001000 t open_stream\t[snd_pcm]
line      ffffffffc0001100 T close_stream\t[snd_pcm]
line      ffffffffc0008000 t read_block\t[ext4]
line      ffffffffc0008200 t write_block\t[ext4]
