// SPDX-License-Identifier: Apache-2.0
pragma solidity 0.8.39;

/// Never deployed. One `eth_call` puts it in a wallet's place, to try many of that wallet's transfers.
contract GasMeter {
    struct Transfer {
        address to;
        uint256 units;
    }

    uint256 private constant MOST_GAS = 300_000;

    /// Returns the gas that each transfer would use alone, or zero where it fails.
    function measure(address token, Transfer[] calldata transfers) external returns (uint256[] memory gasUsed) {
        gasUsed = new uint256[](transfers.length);
        // Below this, a transfer might fail only because the node caps the gas of a call.
        for (uint256 i = 0; i < transfers.length && gasleft() > 2 * MOST_GAS; i++) {
            try this.measureOne{gas: MOST_GAS}(token, transfers[i].to, transfers[i].units) {}
            catch (bytes memory answer) {
                if (answer.length == 32) gasUsed[i] = abi.decode(answer, (uint256));
            }
        }
    }

    /// It answers by reverting, so that the next transfer finds storage unchanged and cold.
    function measureOne(address token, address to, uint256 units) external {
        bytes memory data = abi.encodeWithSignature("transfer(address,uint256)", to, units);
        uint256 gasBefore = gasleft();
        (bool done,) = token.call(data);
        uint256 used = done ? gasBefore - gasleft() : 0;
        assembly ("memory-safe") {
            mstore(0, used)
            revert(0, 32)
        }
    }
}
