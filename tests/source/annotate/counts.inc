# What those samples come to.
fact      listing key=1 samples=6
fact      instruction key=1.1 mnemonic=nop count=1
fact      instruction key=1.2 mnemonic=cltd count=0
fact      instruction key=1.3 mnemonic=pause count=3
fact      instruction key=1.4 mnemonic=lfence count=0
fact      instruction key=1.5 mnemonic=clc count=0
fact      instruction key=1.6 mnemonic=ret count=2
