// SPDX-License-Identifier: LGPL-2.1-or-later
#include "arm-spe/packet.h"

#include "data/codec.h"

void spe_packet_write(struct text *out, enum spe_kind kind, unsigned int index, u64 payload)
{
	static const u8 headers[] = {
		[SPE_END] = SPE_HEADER_END,	    [SPE_TIMESTAMP] = SPE_HEADER_TIMESTAMP,
		[SPE_EVENTS] = SPE_HEADER_EVENTS,   [SPE_SOURCE] = SPE_HEADER_SOURCE,
		[SPE_CONTEXT] = SPE_HEADER_CONTEXT, [SPE_OPERATION] = SPE_HEADER_OPERATION,
		[SPE_ADDRESS] = SPE_HEADER_ADDRESS, [SPE_COUNTER] = SPE_HEADER_COUNTER
	};
	unsigned int header = headers[kind] | (index & SPE_LONG_INDEX);

	if (kind == SPE_EVENTS || kind == SPE_SOURCE)
		header |= (unsigned int)((payload > UINT8_MAX) + (payload > UINT16_MAX) +
					 (payload > UINT32_MAX))
			  << SPE_SIZE_SHIFT;
	if (index > SPE_LONG_INDEX)
		text_putc(out, (char)(SPE_HEADER_EXTENDED | index >> SPE_EXTENSION_SHIFT));
	text_putc(out, (char)header);
	if (kind != SPE_END)
		put_number(out, false, payload, spe_payload_size(header));
}
