package offbox.annotate;

/**
 * An instruction as a disassembler gives it.
 *
 * @param offset from the start of the range that was asked for
 * @param target the address that a direct jump or call goes to, or {@link Instruction#NO_TARGET}
 */
record DecodedInstruction(int offset, String text, long target) {
    /** Operands start in this column. */
    static final int OPERAND_COLUMN = 7;
}
