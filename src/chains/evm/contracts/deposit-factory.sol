// SPDX-License-Identifier: Apache-2.0
pragma solidity 0.8.39;

// Every deposit address follows from this file's bytecode. Any change to it gives other addresses.

/// Collects from the CREATE2 addresses of `DepositAddress`. Each item succeeds or fails alone.
contract DepositFactory {
    /// `token` is zero for the coin.
    struct Item {
        address token;
        bytes32 salt;
        uint256 units;
        uint256 gas;
    }

    /// Follows each item's own logs.
    event ItemEnded(address indexed caller, bool succeeded);
    event CoinCollected(bytes32 indexed salt, address to, uint256 units);
    event CollectorNamed(address collector);

    address public guardian;
    address public collector;
    address private transient currentToken;
    uint256 private transient currentUnits;

    constructor(address guardian_, address firstCollector) {
        guardian = guardian_;
        collector = firstCollector;
    }

    function nameCollector(address next) external {
        require(msg.sender == guardian, "not the guardian");
        collector = next;
        emit CollectorNamed(next);
    }

    /// Returns the gas that each item used, or zero where it failed. An address can be in a
    /// transaction only once, since it is not cleared until the transaction ends.
    function collect(Item[] calldata items) external returns (uint256[] memory gasUsed) {
        require(msg.sender == collector, "not the collector");
        gasUsed = new uint256[](items.length);
        for (uint256 i = 0; i < items.length; i++) {
            Item calldata item = items[i];
            uint256 gasBefore = gasleft();
            require(gasBefore - gasBefore / 32 > item.gas, "too little gas");
            try this.collectOne{gas: item.gas}(item.token, item.salt, item.units) {
                gasUsed[i] = gasBefore - gasleft();
                emit ItemEnded(msg.sender, true);
            } catch {
                emit ItemEnded(msg.sender, false);
            }
        }
    }

    /// A call of its own, since nothing else limits the gas of a creation.
    function collectOne(address token, bytes32 salt, uint256 units) external {
        require(msg.sender == address(this));
        (currentToken, currentUnits) = (token, units);
        new DepositAddress{salt: salt}();
        if (token == address(0)) emit CoinCollected(salt, collector, units);
    }

    /// A constructor's arguments would be part of the address, so `DepositAddress` asks for them.
    function current() external view returns (address token, uint256 units, address to) {
        return (currentToken, currentUnits, collector);
    }
}

interface Token {
    function transfer(address to, uint256 units) external;
}

/// Exists only while it is being created, so the address takes a plain transfer at any time.
contract DepositAddress {
    constructor() payable {
        (address token, uint256 units, address to) = DepositFactory(msg.sender).current();
        if (token != address(0)) {
            Token(token).transfer(to, units);
            // It may return nothing, but not false.
            assembly ("memory-safe") {
                if returndatasize() {
                    returndatacopy(0, 0, 32)
                    if iszero(mload(0)) { revert(0, 0) }
                }
            }
        }
        // No coin can stay behind, so all that is here must have been asked for.
        require(address(this).balance == (token == address(0) ? units : 0));
        selfdestruct(payable(to));
    }
}
