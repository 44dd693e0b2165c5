package offbox.annotate;

import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.Formatter;
import com.github.icedland.iced.x86.fmt.FormatterOptions;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.gas.GasFormatter;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import java.util.ArrayList;
import java.util.List;

/** x86 and x86-64, through iced-x86. */
final class X86Disassembler {
    private X86Disassembler() {}

    static List<DecodedInstruction> decode(byte[] code, long address, int bits, AssemblySyntax syntax) {
        Formatter formatter = formatter(syntax);
        Decoder decoder = new Decoder(bits, code, address);
        StringOutput text = new StringOutput();
        List<DecodedInstruction> decoded = new ArrayList<>();
        for (int offset = 0; offset < code.length; ) {
            var instruction = decoder.decode();
            formatter.format(instruction, text);
            int operand = instruction.getOp0Kind();
            boolean branches = operand == OpKind.NEAR_BRANCH32 || operand == OpKind.NEAR_BRANCH64;
            decoded.add(new DecodedInstruction(
                    offset,
                    text.toStringAndReset(),
                    branches ? instruction.getNearBranchTarget() : Instruction.NO_TARGET));
            offset += Math.max(instruction.getLength(), 1);
        }
        return decoded;
    }

    private static Formatter formatter(AssemblySyntax syntax) {
        Formatter formatter = syntax == AssemblySyntax.ATT ? new GasFormatter() : new IntelFormatter();
        FormatterOptions options = formatter.getOptions();
        options.setFirstOperandCharIndex(DecodedInstruction.OPERAND_COLUMN);
        options.setSpaceAfterOperandSeparator(true);
        options.setHexPrefix("0x");
        options.setHexSuffix("");
        options.setUppercaseHex(false);
        options.setBranchLeadingZeros(false);
        options.setShowBranchSize(false);
        options.setRipRelativeAddresses(true);
        return formatter;
    }
}
